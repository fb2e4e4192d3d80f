package org.curbcut.browser;

/** A point in CSS pixels. */
public record Point(double x, double y) {}
