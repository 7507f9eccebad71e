/** Dates, time zones and SerDe plumbing for the extras. Not public API. */
package io.pixelsdb.pixels.extras.common;
