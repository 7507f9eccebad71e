package io.pixelsdb.pixels.local.worker;

/**
 * An engine inside a worker. It is constructed while the metastore may still be starting, so the
 * constructor should do whatever slow work needs no metastore.
 */
public interface Session {
  /** Finishes starting. The metastore is up. */
  void connect() throws Exception;

  /** Runs one statement. Its result, if it has one, goes to {@code results}. */
  void run(String sql, Results results) throws Exception;
}
