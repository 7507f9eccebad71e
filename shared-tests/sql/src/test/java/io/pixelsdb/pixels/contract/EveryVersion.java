package io.pixelsdb.pixels.contract;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * Marks the tests that the profile {@code all-versions} repeats on the other releases. They make
 * their tables with {@link Contract#create}, since an old Hive has a metastore of its own.
 */
@Tag("every-version")
@Retention(RetentionPolicy.RUNTIME)
@interface EveryVersion {}
