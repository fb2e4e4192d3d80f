# Added to compose.yaml, this gives workers a seccomp profile under which Chromium's sandbox starts.
services:
  worker:
    security_opt: ["seccomp=${CURBCUT_SECCOMP:?set it to the profile of docs/deployment.md}"]
