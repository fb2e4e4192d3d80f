package org.curbcut.core.run;

/**
 * A worker's word that it has begun a task. It holds while that worker lives, until it is released.
 *
 * @param worker names the worker's heartbeat
 * @param released whether the worker gave the task up without an answer
 */
public record Claim(String worker, boolean released) {}
