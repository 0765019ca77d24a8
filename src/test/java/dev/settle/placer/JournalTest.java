package dev.settle.placer;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JournalTest {
  private static final List<Edit> EDITS =
      List.of(
          new Edit.SetDevice("", "a", ""),
          new Edit.DropColocation("", "b", "a"),
          new Edit.SetDevice("f", "a", "/cpu:0"),
          new Edit.SetObjectDevice(1, "w", "/cpu:0"));

  private final Model model = model();
  private final Journal journal = new Journal(model);

  /** Two nodes are named a, in different bodies, and two objects are named w. */
  private static Model model() {
    String object = "nodes { variable { name: 'w' device: '/gpu:0' } }";
    return Models.of(
        "graph_def {",
        input("a", "/gpu:0"),
        input("b", "@a", "@gone"),
        function("f", "x DT_FLOAT", "a:y:0", floats("a", "Neg", "x")),
        "} object_graph_def {",
        object,
        object,
        "}");
  }

  private static List<String> state(Model model) {
    List<String> state = new ArrayList<>();
    model.bodies().stream()
        .flatMap(body -> body.nodes().stream())
        .forEach(node -> state.add(node.device() + node.colocations()));
    model.savedObjects().forEach(object -> state.add(object.device()));
    return state;
  }

  @Test
  void eachEditChangesOnlyWhatItNames() {
    EDITS.forEach(journal::apply);

    assertEquals(List.of("[]", "[gone]", "/cpu:0[]", "/gpu:0", "/cpu:0"), state(model));
    assertEquals(EDITS, journal.entries().stream().map(Journal.Entry::edit).toList());
    assertEquals(
        List.of(
            "a: clear device /gpu:0",
            "b: drop loc:@a from _class",
            "a in function f: set device /cpu:0",
            "w in the object graph: change device /gpu:0 to /cpu:0"),
        journal.entries().stream().map(Journal.Entry::describe).toList());
  }

  @Test
  void editsToOneRequestCountAsOneOrCancelOut() {
    Edit last = new Edit.SetDevice("", "a", "/gpu:2");
    journal.apply(new Edit.SetDevice("", "a", "/gpu:1"));
    journal.apply(last);
    assertEquals(List.of(new Journal.Entry(last, "/gpu:0")), journal.entries());

    journal.apply(new Edit.SetDevice("", "a", "/gpu:0"));
    assertEquals(List.of(), journal.entries());
  }

  @Test
  void nestedJournalsEachUndoTheirOwnEdits() {
    EDITS.forEach(journal::apply);
    List<String> edited = state(model);
    Journal inner = new Journal(model);
    inner.apply(new Edit.DropColocation("", "b", "gone"));
    inner.apply(new Edit.SetDevice("f", "a", "/gpu:1"));

    inner.undo();
    assertEquals(edited, state(model));
    journal.undo();
    assertEquals(state(model()), state(model));
  }

  @Test
  void anEditOfAnotherModelIsRefused() {
    for (Edit edit :
        List.of(
            new Edit.SetDevice("", "c", ""),
            new Edit.DropColocation("g", "a", "b"),
            new Edit.SetObjectDevice(2, "w", ""),
            new Edit.SetObjectDevice(0, "v", ""))) {
      assertThrows(IllegalArgumentException.class, () -> journal.apply(edit), edit::toString);
    }
  }

  @Test
  void theEditsOfARepairFitAnotherCopyOfTheModel() {
    Model fixed = model();
    Repair repair = Fixer.fix(fixed, Cluster.parse("cpu=1"), PlacerOptions.DEFAULT, List.of());
    repair.changes().forEach(change -> journal.apply(change.edit()));

    assertEquals(List.of("[]", "[a]", "[]", "", ""), state(fixed));
    assertEquals(state(fixed), state(model));
  }

  @Test
  void fixListsNoEditThatWouldReachAnotherNodeOfTheSameName() {
    Model twins = Models.of(input("a"), input("b", "/gpu:0"), input("a", "/gpu:0", "@b"));
    Repair repair = Fixer.fix(twins, Cluster.parse("cpu=1"), PlacerOptions.DEFAULT, List.of());

    assertEquals(
        List.of(new Edit.SetDevice("", "b", "")),
        repair.changes().stream().map(Journal.Entry::edit).toList());
    assertEquals(List.of("[]", "/gpu:0[]", "/gpu:0[b]"), state(twins));
  }
}
