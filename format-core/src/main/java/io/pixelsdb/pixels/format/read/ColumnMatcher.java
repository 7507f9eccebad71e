package io.pixelsdb.pixels.format.read;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Renames;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file column that holds a reader's column.
 *
 * <p>A metastore does not record renames, so they must be inferred. Engines can rename, move and
 * add the columns of a table, but never drop one. So in a file that was written to this very table,
 * a name that the table lacks has been changed. In another file it may just as well be a column
 * that the table does not declare. Where two histories lead to different columns, the user decides.
 * Fields of a struct can be dropped, so there the doubt is always the user's to settle.
 */
final class ColumnMatcher {
  static final int MISSING = -1;

  private final String fileName;
  private final Schema file;
  private final Schema wanted;
  private final ReadSchema rules;
  private final @Nullable Renames renames;
  private final boolean positional;
  private final boolean writtenToThisTable;

  /** What precedes a name in messages. */
  private final String prefix;

  // The user's renames that apply to this file, from old to new and back.
  private final Map<String, String> currentNames;
  private final Map<String, List<String>> formerNames;

  // Each takes a pass over the file's columns, so it is found once, on first use.
  private @Nullable Boolean keptItsOrder;
  private @Nullable Boolean fitsByPosition;
  private @Nullable Collection<Integer> firstOrphans;

  private ColumnMatcher(
      String fileName,
      Schema file,
      Schema wanted,
      ReadSchema rules,
      @Nullable String struct,
      boolean writtenToThisTable) {
    this.fileName = fileName;
    this.file = file;
    this.wanted = wanted;
    this.rules = rules;
    this.writtenToThisTable = writtenToThisTable;
    this.prefix = struct == null ? "" : struct + ".";
    Renames all = rules.renames();
    this.renames = all == null || struct == null ? all : all.within(struct);
    this.currentNames = new TreeMap<>(nameOrder());
    this.formerNames = new TreeMap<>(nameOrder());
    if (renames != null) {
      renames.newNames().forEach(this::addRename);
    }
    this.positional =
        (all != null && all.positional()) || (hasOnlyInternalNames(file) && !usesAnyFileName());
  }

  static ColumnMatcher ofColumns(FileMetadata file, ReadSchema rules) {
    boolean writtenToThisTable =
        rules.schema().size() >= file.schema().size()
            && file.tableName()
                .filter(name -> name.equalsIgnoreCase(rules.tableName()))
                .isPresent();
    return new ColumnMatcher(
        file.fileName(), file.schema(), rules.schema(), rules, null, writtenToThisTable);
  }

  /** Matches the fields of two structs, given as nodes of the file's tree and of the reader's. */
  static ColumnMatcher ofFields(FileMetadata file, int fileStruct, ReadSchema rules, int struct) {
    ColumnTree wanted = rules.schema().tree();
    return new ColumnMatcher(
        file.fileName(),
        file.schema().tree().type(fileStruct).children(),
        wanted.type(struct).children(),
        rules,
        wanted.path(struct),
        false);
  }

  /** Returns the position in the file, or {@link #MISSING}. */
  int match(int column) throws SchemaMismatchException {
    if (positional) {
      return column < file.size() ? column : MISSING;
    }
    int byName = findByName(column);
    if (rules.tableName() == null || byName == column) {
      return byName;
    }
    if (byName != MISSING) {
      // Either the column moved, or it took over a name that another column gave up.
      if (writtenToThisTable && renames == null && fitsByPosition()) {
        throw doubt(byName, byName);
      }
      return byName;
    }
    if (writtenToThisTable && keptItsOrder()) {
      return column < file.size() ? column : MISSING;
    }
    if (renames == null) {
      for (int stored : predecessors(column)) {
        if (file.type(stored).isReadableAs(wanted.type(column))
            && (isOrphan(stored) || fitsByPosition())) {
          throw doubt(stored, column);
        }
      }
    }
    return MISSING;
  }

  /** The file columns, in order, from which one that the file lacks may have been renamed. */
  private Set<Integer> predecessors(int column) {
    Set<Integer> found = new TreeSet<>();
    if (writtenToThisTable) {
      found.addAll(firstOrphans());
    }
    if (column < file.size() && (writtenToThisTable || isOrphan(column))) {
      found.add(column);
    }
    return found;
  }

  /** The first orphan of each type. */
  private Collection<Integer> firstOrphans() {
    if (firstOrphans == null) {
      Map<Type, Integer> byType = new HashMap<>();
      IntStream.range(0, file.size())
          .filter(this::isOrphan)
          .forEach(stored -> byType.putIfAbsent(file.type(stored), stored));
      firstOrphans = byType.values();
    }
    return firstOrphans;
  }

  /** Hive names the columns of a file so when it does not know the table's. */
  private static boolean hasOnlyInternalNames(Schema schema) {
    return IntStream.range(0, schema.size())
        .allMatch(column -> schema.name(column).equals("_col" + column));
  }

  private boolean usesAnyFileName() {
    return IntStream.range(0, file.size())
        .anyMatch(
            stored -> wanted.find(file.name(stored)).stream().anyMatch(column -> column != stored));
  }

  private int findByName(int column) throws SchemaMismatchException {
    int found = MISSING;
    for (String name : namesInFile(wanted.name(column))) {
      for (int stored : find(file, name)) {
        if (found != MISSING) {
          throw new SchemaMismatchException(
              fileName,
              "column '"
                  + prefix
                  + wanted.name(column)
                  + "' matches both '"
                  + file.name(found)
                  + "' and '"
                  + file.name(stored)
                  + "'");
        }
        found = stored;
      }
    }
    return found;
  }

  /** The names that the reader's column may have in this file. */
  private List<String> namesInFile(String name) {
    List<String> names = new ArrayList<>();
    if (sameName(currentName(name), name)) {
      names.add(name);
    }
    names.addAll(formerNames.getOrDefault(name, Collections.emptyList()));
    return names;
  }

  /** A file that has the new name already is newer than the rename. */
  private void addRename(String old, String current) {
    if (find(file, current).isEmpty()
        && currentNames.putIfAbsent(old, current) == null
        && !sameName(old, current)) {
      formerNames.computeIfAbsent(current, key -> new ArrayList<>()).add(old);
    }
  }

  private String currentName(String storedName) {
    return currentNames.getOrDefault(storedName, storedName);
  }

  /** Whether no column of the reader has this file column's name. */
  private boolean isOrphan(int stored) {
    return find(wanted, currentName(file.name(stored))).isEmpty();
  }

  /** Whether each file column is in its place in the table, under its own name or a new one. */
  private boolean keptItsOrder() {
    if (keptItsOrder == null) {
      keptItsOrder =
          IntStream.range(0, file.size())
              .allMatch(i ->
                  sameName(currentName(file.name(i)), wanted.name(i))
                      || (isOrphan(i) && find(file, wanted.name(i)).isEmpty()));
    }
    return keptItsOrder;
  }

  private boolean fitsByPosition() {
    if (fitsByPosition == null) {
      fitsByPosition =
          IntStream.range(0, file.size()).allMatch(i -> file.type(i).isReadableAs(wanted.type(i)));
    }
    return fitsByPosition;
  }

  private List<Integer> find(Schema schema, String name) {
    List<Integer> found = schema.find(name);
    return rules.isCaseSensitive()
        ? found.stream().filter(i -> schema.name(i).equals(name)).collect(toList())
        : found;
  }

  private boolean sameName(String left, String right) {
    return rules.isCaseSensitive() ? left.equals(right) : left.equalsIgnoreCase(right);
  }

  private Comparator<String> nameOrder() {
    return rules.isCaseSensitive() ? Comparator.naturalOrder() : String.CASE_INSENSITIVE_ORDER;
  }

  private SchemaMismatchException doubt(int stored, int column) {
    String oldName = prefix + file.name(stored);
    String newName = prefix + wanted.name(column);
    // A pair cannot say that two columns exchanged names, since the file has both.
    String answer =
        find(file, wanted.name(column)).isEmpty() ? oldName + ":" + newName : "position";
    return new SchemaMismatchException(
        fileName,
        "cannot tell whether the file's column '"
            + oldName
            + "' was renamed to '"
            + newName
            + "'. Set the table property "
            + Settings.COLUMN_RENAMES.key()
            + " to '"
            + answer
            + "' if it was, or to 'none' if not");
  }
}
