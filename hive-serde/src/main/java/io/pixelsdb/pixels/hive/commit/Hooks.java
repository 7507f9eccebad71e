package io.pixelsdb.pixels.hive.commit;

import io.pixelsdb.pixels.hive.plan.OutputNames;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive shows a plan only to its hooks, so a query that uses a Pixels table gets one. */
public final class Hooks {
  private static final String BEFORE_EXECUTION = "hive.exec.pre.hooks";

  /** Hive 3 loads its hooks before it compiles, and no older Hive can be told to move nothing. */
  private static final boolean ARE_SUPPORTED = OutputNames.isHive4OrLater();

  private Hooks() {}

  /** Changes only the query's own copy of the settings. Does nothing outside a query. */
  public static void addToCurrentQuery(Configuration session) {
    SessionState state = ARE_SUPPORTED ? SessionState.get() : null;
    if (state != null) {
      // A session's concurrent statements can overwrite the query's ID in either place.
      addToQuery(state, session);
      Hive client = Hive.getThreadLocal();
      if (client != null && client.getConf() != null) {
        addToQuery(state, client.getConf());
      }
    }
  }

  private static void addToQuery(SessionState session, Configuration withId) {
    QueryState query = session.getQueryState(withId.get("hive.query.id", ""));
    if (query != null) {
      List<String> hooks =
          new ArrayList<>(query.getConf().getTrimmedStringCollection(BEFORE_EXECUTION));
      if (!hooks.contains(CommitHook.class.getName())) {
        hooks.add(CommitHook.class.getName());
        query.getConf().set(BEFORE_EXECUTION, String.join(",", hooks));
      }
    }
  }
}
