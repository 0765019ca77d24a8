package dev.settle.properties.generators;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the choices of one statement, either at random or from a recipe, and records them. A
 * recipe that runs out answers zero, which is always the simplest choice.
 */
final class Tape {
  /** How many keys lie between those of two statements. */
  private static final int KEYS = 64;

  /** What the tapes of one random program share. */
  private static final class Dice {
    final Random random;
    final int size;
    int statements;

    Dice(Random random, int size) {
      this.random = random;
      this.size = size;
    }
  }

  private final Recipe script;
  private final @Nullable Dice dice;
  private final IntArrayList choices = new IntArrayList();
  private final List<List<Tape>> blocks = new ArrayList<>();
  private int keys;

  private Tape(Recipe script, @Nullable Dice dice) {
    this.script = script;
    this.dice = dice;
  }

  /** Returns a tape that makes up about {@code size} statements at most. */
  static Tape recording(Random random, int size) {
    return new Tape(Recipe.blank(0), new Dice(random, size));
  }

  static Tape playing(Recipe recipe) {
    return new Tape(recipe, null);
  }

  int choose(int bound) {
    return record(dice == null ? scripted() % bound : dice.random.nextInt(bound));
  }

  /**
   * Picks a candidate, most often a late one. What is recorded is its key and not its position, so
   * that the choice survives the removal of other statements.
   */
  <T> T pick(List<T> candidates, ToIntFunction<T> key) {
    T picked;
    if (dice == null) {
      int wanted = scripted();
      picked =
          candidates.stream()
              .filter(one -> key.applyAsInt(one) <= wanted)
              .max(Comparator.comparingInt(key))
              .orElse(candidates.get(0));
    } else {
      int count = candidates.size();
      picked = candidates.get(Math.max(dice.random.nextInt(count), dice.random.nextInt(count)));
    }
    record(key.applyAsInt(picked));
    return picked;
  }

  /** Returns a key for something that this statement made. */
  int nextKey() {
    return script.label() * KEYS + keys++;
  }

  /** Returns the tapes of nested statements. The bounds do not bind a recipe that has shrunk. */
  List<Tape> block(int least, int most) {
    List<Tape> block = new ArrayList<>();
    if (dice != null) {
      int room = Math.max(least, Math.min(most, dice.size - dice.statements));
      for (int left = least + dice.random.nextInt(room - least + 1); left > 0; left--) {
        block.add(new Tape(Recipe.blank(++dice.statements), dice));
      }
    } else if (blocks.size() < script.blocks().size()) {
      script.blocks().get(blocks.size()).forEach(statement -> block.add(playing(statement)));
    }
    blocks.add(block);
    return block;
  }

  /** Returns what has been recorded. */
  Recipe recipe() {
    return new Recipe(
        script.label(),
        choices.toImmutable(),
        blocks.stream().map(block -> block.stream().map(Tape::recipe).toList()).toList());
  }

  private int scripted() {
    return choices.size() < script.choices().size() ? script.choices().get(choices.size()) : 0;
  }

  private int record(int choice) {
    choices.add(choice);
    return choice;
  }
}
