package io.pixelsdb.pixels.spark.interop;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.unsafe.Platform;
import scala.Option;
import scala.PartialFunction;
import scala.Tuple2;
import scala.runtime.AbstractPartialFunction;

/** Converts between the collections and functions of Java and Scala. */
public final class Scalas {
  private Scalas() {}

  public static <T> List<T> toList(scala.collection.Iterable<? extends T> items) {
    List<T> list = new ArrayList<>();
    for (scala.collection.Iterator<? extends T> next = items.iterator(); next.hasNext(); ) {
      list.add(next.next());
    }
    return list;
  }

  /** Returns an immutable list, which is a Seq in both Scala's meanings of that name. */
  public static <T> scala.collection.immutable.List<T> toSeq(List<? extends T> items) {
    scala.collection.immutable.List<T> list = scala.collection.immutable.List$.MODULE$.empty();
    for (int i = items.size() - 1; i >= 0; i--) {
      list = new scala.collection.immutable.$colon$colon<>(items.get(i), list);
    }
    return list;
  }

  public static <K, V> Map<K, V> toMap(scala.collection.Map<K, V> map) {
    Map<K, V> copy = new LinkedHashMap<>();
    for (Tuple2<K, V> entry : toList(map)) {
      copy.put(entry._1(), entry._2());
    }
    return copy;
  }

  public static <K, V> scala.collection.immutable.Map<K, V> toScala(Map<K, V> map) {
    scala.collection.immutable.Map<K, V> copy = scala.collection.immutable.Map$.MODULE$.empty();
    for (Map.Entry<K, V> entry : map.entrySet()) {
      copy = copy.$plus(new Tuple2<>(entry.getKey(), entry.getValue()));
    }
    return copy;
  }

  public static <T> Optional<T> toOptional(Option<T> option) {
    return option.isDefined() ? Optional.of(option.get()) : Optional.empty();
  }

  /**
   * Returns a rule for a tree's transform methods, which returns a node itself to leave it alone.
   */
  public static <T> PartialFunction<T, T> rule(UnaryOperator<T> rewrite) {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(T node) {
        return true;
      }

      @Override
      public T apply(T node) {
        return rewrite.apply(node);
      }
    };
  }

  /** Throws a checked exception from a method that Scala declares without any. */
  public static RuntimeException raise(Throwable failure) {
    Platform.throwException(failure);
    throw new AssertionError(failure);
  }
}
