package org.curbcut.server.mcp;

import org.curbcut.dispatcher.intake.Workload;

/** Runs the audits that an agent asks for, on this machine's roles or on a server. */
public interface Auditor {
  /**
   * Audits with the probes, and returns the id of the run once it has ended. Called by one thread
   * at a time.
   *
   * @throws InputException if no run could be made
   */
  String audit(Workload workload);

  /** Stops an audit that another thread is waiting for. Its run can be resumed. */
  void stop();
}
