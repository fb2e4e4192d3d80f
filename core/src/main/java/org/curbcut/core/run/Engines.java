package org.curbcut.core.run;

/** The versions with which a worker gathered evidence. */
public record Engines(String curbcut, String chromium, String axe) {}
