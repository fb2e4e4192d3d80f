package org.curbcut.probes.record.input;

/**
 * One thing that a key, a pointer or a motion changed.
 *
 * @param name the element's; empty for an outcome that belongs to no element
 * @param aspect {@code fewer}, {@code more}, {@code order} or {@code text} of its content; {@code
 *     value}, {@code scroll}, {@code pixels} or {@code focus}; an attribute after an at sign;
 *     {@code style} and a property; or the outcomes {@code navigation}, {@code message}, {@code
 *     question}, {@code request} and {@code sound}
 */
public record InputChange(String name, String aspect) {}
