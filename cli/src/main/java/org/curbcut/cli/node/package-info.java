/**
 * Assembles a node: the chosen roles, their Kafka channels and, when no other is named, a broker.
 */
@NullMarked
package org.curbcut.cli.node;

import org.jspecify.annotations.NullMarked;
