/** What travels through Kafka. Messages carry work and news; the store holds the truth. */
@NullMarked
package org.curbcut.core.message;

import org.jspecify.annotations.NullMarked;
