package dev.settle.properties.generators;

import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Offers jqwik the smaller programs that simpler recipes build. */
record ShrinkingProgram(Programs vocabulary, Recipe recipe, ShrinkingDistance distance)
    implements Shrinkable<Program> {

  /** Plays a tape to its end, which tells how large its program is and which choices it used. */
  static ShrinkingProgram record(Programs vocabulary, Tape tape, int edits) {
    Program.History history = Program.play(vocabulary, tape, edits);
    history.edits().forEach(Program.Edit::apply);
    Recipe recipe = tape.recipe();
    return new ShrinkingProgram(
        vocabulary,
        recipe,
        ShrinkingDistance.of(
            history.graph().opIdBound(),
            history.graph().valueIdBound(),
            recipe.statements().count(),
            recipe.statements().mapToLong(statement -> statement.choices().sum()).sum()));
  }

  @Override
  public Program value() {
    return new Program(vocabulary, recipe);
  }

  @Override
  public Stream<Shrinkable<Program>> shrink() {
    return recipe
        .simpler()
        .<Shrinkable<Program>>map(simpler -> record(vocabulary, Tape.playing(simpler), 0))
        .filter(other -> other.distance().compareTo(distance) < 0);
  }
}
