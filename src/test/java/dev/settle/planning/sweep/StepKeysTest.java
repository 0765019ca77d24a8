package dev.settle.planning.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.formats.Json;
import dev.settle.planning.models.Step;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StepKeysTest {
  private static Json json(String text) {
    return Json.parse(Path.of("experiment.json"), text.replace('\'', '"'));
  }

  @Test
  void aGraphsOwnKeysWinOverTheExperiments() {
    Json entry = json("{'batch': 8, 'fetch': ['loss', 'train']}");
    Json root = json("{'batch': 2, 'fetch': ['logits'], 'shape': {'x': '8x32'}}");

    assertEquals(
        Step.DEFAULT.withFetch("loss").withFetch("train").withBatch(8).withShape("x", "8x32"),
        StepKeys.read(entry, root));
    assertEquals(
        Step.DEFAULT.withSignature("serve"),
        StepKeys.read(json("{}"), json("{'signature': 'serve'}")));
  }

  @Test
  void aBadShapeIsRefusedAtItsPlace() {
    Json entry = json("{'shape': {'x': 'wide'}}");

    Exception fault = assertThrows(InputException.class, () -> StepKeys.read(entry, json("{}")));

    assertTrue(fault.getMessage().startsWith("experiment.json: shape.x: "), fault.getMessage());
  }
}
