package dev.settle.sharding.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.sharding.explain.Fixtures;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueLookupTest {
  private static final Program MLP = Fixtures.named("mlp_megatron");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %3               | %3
          3                | %3
          arg1             | %arg1
          main:%3          | %3
          @main:%3         | %3
          main/0:relu:%1   | main/0:relu:%1
          main/0:relu %1   | main/0:relu:%1
          return#0         | return#0
          batch[0]         | %arg6
          @take_along_axis:%4 | main/3:take_along_axis:%4
          """)
  void findsAValue(String typed, String name) {
    assertEquals(name, ValueNames.of(new ValueLookup(MLP).find(typed)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %20      | choose one of %20#0, %20#1
          batch    | did you mean %arg6 (batch[0]), %arg7 (batch[1])?
          bacth[0] | did you mean %arg6 (batch[0])
          %9999    | --format tsv lists them all
          @nope:%1 | calls no function @nope
          @relu:%9 | @relu has no such value; it has %arg0
          ' '      | a value's name is needed
          """)
  void saysWhatToTryInstead(String typed, String advice) {
    String message =
        assertThrows(InputException.class, () -> new ValueLookup(MLP).find(typed)).getMessage();
    assertTrue(message.contains(advice), message);
  }

  @Test
  void findsEveryRowByItsPrintedName() {
    Program program = Fixtures.named("seed_003");
    for (Row row : program.rows()) {
      assertEquals(row.key(), new ValueLookup(program).find(ValueNames.of(row)).key());
    }
  }

  @Test
  void aFunctionsValueStandsForEachCall() {
    ValueLookup lookup = new ValueLookup(Fixtures.named("call_sites_are_separate"));
    assertEquals(3, lookup.findAll("@f0:%0").size());
    String message = assertThrows(InputException.class, () -> lookup.find("@f0:%0")).getMessage();
    assertTrue(message.contains("choose one of main/0:f0:%0, main/1:f0:%0"), message);
  }

  @Test
  void aCalleeWithNoPositionsHasTheLineOfItsCall() {
    Row row = new ValueLookup(MLP).find("main/0:relu:%1");
    assertEquals("real.py:85", ValueNames.source(row).toString());
  }
}
