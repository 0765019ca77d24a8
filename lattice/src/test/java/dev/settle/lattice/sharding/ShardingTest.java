package dev.settle.lattice.sharding;

import static dev.settle.lattice.ChangeResult.CHANGE;
import static dev.settle.lattice.ChangeResult.NO_CHANGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Cell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardingTest {
  private static final Mesh MESH =
      ShardingParser.parseMesh("m", "#sdy.mesh<[\"x\"=12, \"y\"=2, \"z\"=2]>");

  private static Sharding read(String text) {
    return ShardingParser.parseAny(text, name -> MESH, () -> MESH);
  }

  private static Tiling tiling(String text) {
    return Tiling.of(read(text).axes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [x,-]       | [-,y]       | [x,y]
          [x]         | [x*y]       | [x*y]
          [x:(1)2]    | [x*y]       | [x*y]
          [x:(1)2]    | [x:(1)3]    | [x:(1)6]
          [x:(1)2*y]  | [x]         | conflict
          [x]         | [y]         | conflict
          [x,-]       | [-,x]       | conflict
          [x:(1)2,-]  | [-,x:(2)2]  | [x:(1)2,x:(2)2]
          [x:(1)2,-]  | [-,x:(3)2]  | conflict
          """)
  void joinsByPrefix(String a, String b, String joined) {
    assertEquals(joined, ShardingLattice.INSTANCE.join(tiling(a), tiling(b)).toString());
  }

  @Test
  void aCellReportsChangeOnlyWhenItGainsAxes() {
    Cell<Tiling> cell = ShardingLattice.INSTANCE.newCell();
    assertEquals(NO_CHANGE, cell.join(tiling("[-,-]")));
    assertEquals(CHANGE, cell.join(tiling("[x:(1)2,-]")));
    assertEquals(CHANGE, cell.join(tiling("[x,y]")));
    assertEquals(NO_CHANGE, cell.join(tiling("[x:(1)4,y]")));
    assertEquals(tiling("[x,y]"), cell.get());
  }

  @Test
  void keepsOpennessPrioritiesAndAxisSets() {
    String text = "<@m, [{\"x\":(1)2, ?}p1, {}, {?}], replicated={\"y\"}, unreduced={\"z\"}>";
    assertEquals(text, read("#sdy.sharding" + text).toSdy());
    assertEquals("[x:(1)2,-,-]+z@m", read(text).toString(true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [ x * y , - ]            | <@m, [{"x", "y"}, {}]>
          [x*?,?]                  | <@m, [{"x", ?}, {?}]>
          [{x, y}, {}]             | <@m, [{"x", "y"}, {}]>
          ['y',-]+z@m              | <@m, [{"y"}, {}], unreduced={"z"}>
          [x:(1)2*x:(2)6]          | <@m, [{"x"}]>
          [], replicated={z, y}    | <@m, [], replicated={"y", "z"}>
          """)
  void readsWhatPeopleType(String typed, String meant) {
    assertEquals(meant, read(typed).toSdy());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [w]                      | the mesh has no axis "w". Its axes are x=12,y=2,z=2
          [x,x]                    | axis "x" is used twice
          [y], replicated={y}      | axis "y" is used twice
          [x:(1)4,x:(2)2]          | "x":(1)4 overlaps "x":(2)2
          [x:(1)5]                 | does not divide its axis, of size 12
          [x:(2)1]                 | has size 1
          [x                       | expected ',' or ']', but found the end
          [{?, x}]                 | expected '}'
          [{x}p99999999999]        | a priority
          [x] y                    | expected the end, but found 'y'
          ["x]                     | expected '"'
          """)
  void namesTheCauseOfAnError(String text, String cause) {
    String message = assertThrows(IllegalArgumentException.class, () -> read(text)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void readsEscapedNames() {
    assertEquals(
        "donn\u00e9es=2", ShardingParser.parseMesh("", "<[\"donn\\C3\\A9es\"=2]>").toString());
  }

  @Test
  void padsAnUnevenShard() {
    assertEquals(3, read("[y*z]").localSize(0, 9));
  }

  @Test
  void cutsAnAxisBeforeAPartThatIsTaken() {
    Axis whole = Axis.of("x", 12);
    assertEquals(Optional.of(whole.major(4)), whole.prefixBeside(whole.minor(4)));
    assertEquals(Optional.empty(), whole.prefixBeside(whole.major(2)));
  }

  @Test
  void keepsTheOrderOfDevicesOnlyWhileTheirNumberStays() {
    Mesh mesh = ShardingParser.parseMesh("m", "<[\"x\"=2, \"y\"=1], device_ids=[1, 0]>");
    assertEquals(List.of(1, 0), mesh.resized(Map.of("x", 1, "y", 2)).deviceIds());
    assertEquals("<[\"x\"=4, \"y\"=1]>", mesh.resized(Map.of("x", 4)).toSdy());
  }
}
