package dev.settle.properties.generators;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/**
 * The choices that built one statement, and the statements nested in it. Every recipe builds a
 * valid graph, so shrinking may cut and lower whatever it likes.
 *
 * @param label tells the statement from others, and stays the same when they are removed
 */
record Recipe(int label, ImmutableIntList choices, List<List<Recipe>> blocks) {
  static Recipe blank(int label) {
    return new Recipe(label, IntLists.immutable.empty(), List.of());
  }

  /** Returns this statement and all that are nested in it. */
  Stream<Recipe> statements() {
    return Stream.concat(
        Stream.of(this), blocks.stream().flatMap(List::stream).flatMap(Recipe::statements));
  }

  /** Returns simpler recipes, those that remove statements first. */
  Stream<Recipe> simpler() {
    return Stream.concat(anywhere(Recipe::withFewerStatements), anywhere(Recipe::withLowerChoices));
  }

  /** Applies a change to this statement, and then to each nested one in turn. */
  private Stream<Recipe> anywhere(Function<Recipe, Stream<Recipe>> change) {
    return Stream.concat(
        change.apply(this), replacingEach(inner -> inner.anywhere(change).map(List::of)));
  }

  private Stream<Recipe> withFewerStatements() {
    return replacingEach(
        inner -> Stream.concat(Stream.of(List.<Recipe>of()), inner.blocks.stream()).distinct());
  }

  private Stream<Recipe> withLowerChoices() {
    List<Recipe> lower = new ArrayList<>();
    choices.forEachWithIndex(
        (choice, position) -> {
          for (int other : IntStream.of(0, 1, 2, choice / 2, choice - 1).distinct().toArray()) {
            if (other >= 0 && other < choice) {
              int[] changed = choices.toArray();
              changed[position] = other;
              lower.add(new Recipe(label, IntLists.immutable.of(changed), blocks));
            }
          }
        });
    return lower.stream();
  }

  private Stream<Recipe> replacingEach(Function<Recipe, Stream<List<Recipe>>> replacements) {
    return blocks.stream()
        .flatMap(List::stream)
        .flatMap(inner -> replacements.apply(inner).map(others -> replacing(inner, others)));
  }

  private Recipe replacing(Recipe inner, List<Recipe> others) {
    List<List<Recipe>> changed = new ArrayList<>();
    for (List<Recipe> block : blocks) {
      changed.add(
          block.stream()
              .flatMap(one -> one.label == inner.label ? others.stream() : Stream.of(one))
              .toList());
    }
    return new Recipe(label, choices, changed);
  }
}
