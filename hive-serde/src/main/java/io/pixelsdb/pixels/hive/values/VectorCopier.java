package io.pixelsdb.pixels.hive.values;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Copies vectors of one type into those of Hive, where they cannot share arrays. */
final class VectorCopier {
  /** For each field of Hive's struct, its position among those that are read, or -1. */
  private final int[] sourceFields;

  private final VectorCopier[] children;

  /** Takes the type as it is read, perhaps without some fields, and as the table declares it. */
  VectorCopier(Type read, TypeInfo declared) {
    List<TypeInfo> declaredChildren = HiveTypes.children(declared);
    this.children = new VectorCopier[read.children().size()];
    this.sourceFields = new int[declaredChildren.size()];
    Arrays.fill(sourceFields, -1);
    Map<String, Integer> fields =
        read.kind() == Type.Kind.STRUCT ? HiveTypes.fieldPositions(declared) : null;
    for (int i = 0; i < children.length; i++) {
      String name = read.children().name(i);
      int position = fields == null ? i : requireNonNull(fields.get(name), name);
      sourceFields[position] = i;
      children[i] = new VectorCopier(read.children().type(i), declaredChildren.get(position));
    }
  }

  /** The target must be reset, and have room. */
  void copy(Vector source, ColumnVector target, int count) {
    if (source.mayHaveNulls()) {
      System.arraycopy(source.nulls(), 0, target.isNull, 0, count);
    }
    if (target instanceof LongColumnVector) {
      System.arraycopy(
          ((LongVector) source).values(), 0, ((LongColumnVector) target).vector, 0, count);
    } else if (target instanceof DoubleColumnVector) {
      System.arraycopy(
          ((DoubleVector) source).values(), 0, ((DoubleColumnVector) target).vector, 0, count);
    } else if (target instanceof BytesColumnVector) {
      System.arraycopy(
          ((BytesVector) source).starts(), 0, ((BytesColumnVector) target).start, 0, count);
      System.arraycopy(
          ((BytesVector) source).lengths(), 0, ((BytesColumnVector) target).length, 0, count);
    } else if (target instanceof TimestampColumnVector) {
      Temporals.HIVE.fill((TimestampColumnVector) target, (LongVector) source, count);
    } else if (target instanceof DecimalColumnVector) {
      copyDecimals(source, ((DecimalColumnVector) target).vector, count);
    } else if (target instanceof StructColumnVector) {
      copyFields((NestedVector) source, ((StructColumnVector) target).fields, count);
    } else {
      copyCollections((NestedVector) source, (MultiValuedColumnVector) target, count);
    }
    complete(source, target, count);
  }

  /** Completes a target whose arrays hold the source's values. */
  static void complete(Vector source, ColumnVector target, int count) {
    target.noNulls = !source.mayHaveNulls();
    if (target instanceof BytesColumnVector) {
      Arrays.fill(((BytesColumnVector) target).vector, 0, count, ((BytesVector) source).data());
    } else if (source.type().kind() == Type.Kind.DATE) {
      Temporals.HIVE.adjustDays(((LongColumnVector) target).vector, target.isNull, count);
    }
  }

  private static void copyDecimals(Vector source, HiveDecimalWritable[] decimals, int count) {
    for (int row = 0; row < count; row++) {
      if (!source.isNull(row)) {
        Decimals.set(decimals[row], source, row);
      }
    }
  }

  private void copyFields(NestedVector source, ColumnVector[] fields, int count) {
    for (int i = 0; i < fields.length; i++) {
      if (sourceFields[i] >= 0) {
        children[sourceFields[i]].copy(source.child(sourceFields[i]), fields[i], count);
      } else {
        fields[i].noNulls = false;
        fields[i].isNull[0] = true;
        fields[i].isRepeating = true;
      }
    }
  }

  private void copyCollections(NestedVector source, MultiValuedColumnVector target, int count) {
    int[] offsets = source.offsets();
    for (int row = 0; row < count; row++) {
      target.offsets[row] = offsets[row];
      target.lengths[row] = (long) offsets[row + 1] - offsets[row];
    }
    target.childCount = offsets[count];
    ColumnVector[] parts =
        target instanceof ListColumnVector
            ? new ColumnVector[] {((ListColumnVector) target).child}
            : new ColumnVector[] {
              ((MapColumnVector) target).keys, ((MapColumnVector) target).values
            };
    for (int i = 0; target.childCount > 0 && i < parts.length; i++) {
      parts[i].ensureSize(source.child(i).capacity(), /* preserveData= */ false);
      children[i].copy(source.child(i), parts[i], target.childCount);
    }
  }
}
