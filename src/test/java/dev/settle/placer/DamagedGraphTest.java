package dev.settle.placer;

import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The Placer goes on after every error, so it must cope with any mixture of them. */
class DamagedGraphTest {
  private static final Pattern FIELD =
      Pattern.compile("\\b((input|op|name|device): \"[^\"]*\"|type: DT_\\w+)");

  @Test
  void swappingAndDroppingFieldsGivesFindingsAndNoCrash() throws IOException {
    List<OracleCase> cases =
        new ArrayList<>(OracleCase.readIndex(Corpus.fixture("placer/random/index.tsv")));
    cases.addAll(OracleCase.readIndex(Corpus.fixture("placer/cases/index.tsv")));
    Random random = new Random(1);
    int refused = 0;
    int rounds = Integer.getInteger("settle.rounds", 300);
    for (int round = 0; round < rounds; round++) {
      OracleCase row = cases.get(random.nextInt(round % 2 == 0 ? 20 : cases.size()));
      String text = Files.readString(row.graph());
      for (int edits = 0; edits < 3; edits++) {
        text = damage(text, random);
      }
      Placement placement =
          Placer.place(
              Models.of(text), Cluster.read(row.cluster()), row.options().withBodies(true));
      refused += placement.hasErrors() ? 1 : 0;
      for (PlacedBody body : placement.bodies()) {
        body.body().nodes().forEach(node -> assertFalse(body.why(node).isEmpty()));
      }
      placement.diagnostics().forEach(finding -> assertFalse(finding.message().isEmpty()));
    }
    assertTrue(refused > rounds / 2, "only " + refused + " were refused");
  }

  /** Gives one field the value of another of its kind, or drops it. */
  private static String damage(String text, Random random) {
    List<MatchResult> fields = FIELD.matcher(text).results().toList();
    if (fields.isEmpty()) {
      return text;
    }
    MatchResult victim = fields.get(random.nextInt(fields.size()));
    List<MatchResult> alike =
        fields.stream().filter(field -> Objects.equals(field.group(2), victim.group(2))).toList();
    String other = random.nextInt(4) == 0 ? "" : alike.get(random.nextInt(alike.size())).group();
    return text.substring(0, victim.start()) + other + text.substring(victim.end());
  }
}
