package io.pixelsdb.pixels.local;

import java.time.Duration;

/**
 * What a successful statement did.
 *
 * @param rowCount the rows that it returned, not those that it wrote
 * @param elapsed from sending it to consuming its last row; the engine's start is not included
 */
public record Outcome(long rowCount, Duration elapsed) {}
