package io.pixelsdb.pixels.format.internal.table;

import java.io.IOException;
import java.util.List;

/** Does the work of a compaction's tasks, perhaps on other machines. */
@FunctionalInterface
public interface MergeRunner {
  /** Returns, for each task in order, the names that {@link MergeTask#run} gave for its rows. */
  List<List<String>> run(List<MergeTask> tasks) throws IOException;
}
