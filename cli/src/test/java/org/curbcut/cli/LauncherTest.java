package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.Settings;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script that prints its arguments and its environment stands in for Java. */
class LauncherTest {
  @Test
  void credentialsReachTheCommandWithoutBeingAmongItsProcessArguments(@TempDir Path folder)
      throws Exception {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nprintf '%s\\0' \"$@\" ENVIRONMENT; env -0");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    List<String> written =
        List.of(
            "audit",
            "https://shop.test/?key=secret",
            "https://shop.test/plain",
            "--header",
            "Authorization: secret $HOME 'a'\nX-Other: *",
            "--header=X-Key: secret",
            "",
            "--cookie",
            "id=secret; b=2",
            "--cookie=c=secret",
            "--command",
            "agent --key secret",
            "(hidden)",
            "--cookie");
    // A checkout's launcher hides them once before its build, and again when it starts Java.
    String script = ". scripts/jvm.sh; hide_secrets \"$@\"; launch app \"${shown[@]}\"";
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of("bash", "-euc", script, "curbcut"), written.stream())
                    .toList())
            .directory(Prerequisites.checkout().toFile());
    builder.environment().put("JAVA_HOME", folder.toString());
    Process launcher = builder.start();
    List<String> printed =
        List.of(new String(launcher.getInputStream().readAllBytes(), UTF_8).split("\0", -1));
    assertThat(launcher.waitFor()).isZero();

    int end = printed.indexOf("ENVIRONMENT");
    List<String> shown = printed.subList(printed.indexOf("app/curbcut.jar") + 1, end);
    Map<String, String> environment =
        printed.subList(end + 1, printed.size() - 1).stream()
            .map(variable -> variable.split("=", 2))
            .collect(toMap(pair -> pair[0], pair -> pair[1]));
    assertThat(shown).contains("https://shop.test/plain").noneMatch(a -> a.contains("secret"));
    assertThat(HiddenArguments.restore(shown.toArray(String[]::new), new Settings(environment)))
        .containsExactlyElementsOf(written);
  }
}
