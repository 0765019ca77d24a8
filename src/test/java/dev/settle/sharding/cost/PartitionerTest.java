package dev.settle.sharding.cost;

import static dev.settle.sharding.cost.Programs.sorted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.sharding.cost.Collective.Trips;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionerTest {
  private static Collectives predict(String functions) {
    return Programs.predict(
        "x=4,y=2", functions.replace("$T", "tensor<8x8xf32>").replace("$I", "tensor<i32>"));
  }

  @Test
  void aConversionIsSharedThroughCallsAndBlamedOnItsFirstUser() {
    Collectives collectives =
        predict(
            """
            func.func @main(%a: $T ^[x,-]) -> ($T, $T) {
              %0 = call @whole(%a) : ($T) -> $T
              %1 = call @whole(%a) : ($T) -> $T
              return %0, %1 : $T, $T
            }
            func.func private @whole(%b: $T) -> $T {
              %0 = stablehlo.custom_call @kernel(%b) : ($T) -> $T
              return %0 : $T
            }
            """);
    assertEquals(List.of("all-gather:x:256"), sorted(collectives));
    Collective gather = collectives.list().get(0);
    assertEquals("main/0:whole", gather.op().path().toString());
    assertEquals(OptionalInt.of(0), gather.operand());
    assertEquals(4, gather.group());
    assertFalse(gather.rematerializes());
  }

  @Test
  void aConversionThatNothingNeedsIsDropped() {
    String program =
        """
        func.func @main(%a: $T ^[x,-]) -> $T {
          %0 = sdy.sharding_constraint %a ~[-,-] : $T
          %1 = stablehlo.negate %0 : $T
          return %a : $T
        }
        """;
    assertEquals(List.of(), sorted(predict(program)));
  }

  @Test
  void aConversionWithNoDirectWayIsFlagged() {
    String program = "func.func @main(%a: $T ^[x,-]) -> ($T ^[-,y]) {\n return %a : $T\n}";
    Collective gather = predict(program).list().get(0);
    assertTrue(gather.rematerializes());
    assertEquals(256, gather.bytes());
    assertEquals("[x,-]", gather.conversion().orElseThrow().from().toString());
    assertEquals("[-,y]", gather.conversion().orElseThrow().to().toString());
  }

  @Test
  void unevenShardsAreGatheredWithTheirPadding() {
    String program =
        """
        func.func @main(%a: $U ^[-]) -> ($U ^[-]) {
          %0 = sdy.sharding_constraint %a ~[x] : $U
          %1 = stablehlo.negate %0 : $U
          return %1 : $U
        }
        """;
    assertEquals(
        List.of("all-gather:x:48"), sorted(predict(program.replace("$U", "tensor<10xf32>"))));
  }

  @Test
  void aShardMapConvertsAtItsBorderAndKeepsItsOwnCollectives() {
    String program =
        """
        func.func @main(%a: $T ^[-,x]) -> $T {
          %0 = sdy.manual_computation(%a) in_shardings=[~[x,-]] out_shardings=[~[x,-]]
              manual_axes={"x", "y"} (%b: tensor<2x8xf32>) {
            %1 = "stablehlo.collective_permute"(%b) <{
              source_target_pairs = dense<[[0, 1], [3, 2]]> : tensor<2x2xi64>}>
              : (tensor<2x8xf32>) -> tensor<2x8xf32>
            sdy.return %1 : tensor<2x8xf32>
          } : ($T) -> $T
          return %0 : $T
        }
        """;
    assertEquals(List.of("all-to-all:x:64", "collective-permute:y:64"), sorted(predict(program)));
  }

  @ParameterizedTest
  @CsvSource({
    "0, LT, %limit, 12, 1, 12",
    "0, LE, %limit, 12, 5, 3",
    "10, GT, %limit, 0, -3, 4",
    "0, NE, %limit, 12, 4, 3",
    "5, LT, %limit, 5, 1, 0",
    "0, NE, %limit, 12, 5, -1",
    "0, LT, %limit, 12, 0, -1",
    "0, LT, %n, 12, 1, -1"
  })
  void aLoopCountsItsTrips(int start, String test, String bound, int limit, int step, long trips) {
    String program =
        """
        func.func @main(%a: $T ^[x,-], %n: $I) -> $T {
          %start = stablehlo.constant dense<START> : $I
          %0:2 = stablehlo.while(%i = %start, %v = %a) : $I, $T cond {
            %limit = stablehlo.constant dense<LIMIT> : $I
            %go = stablehlo.compare TEST, %i, BOUND, SIGNED : ($I, $I) -> tensor<i1>
            stablehlo.return %go : tensor<i1>
          } do {
            %step = stablehlo.constant dense<STEP> : $I
            %next = stablehlo.add %i, %step : $I
            %w = stablehlo.custom_call @kernel(%v) : ($T) -> $T
            stablehlo.return %next, %w : $I, $T
          }
          return %0#1 : $T
        }
        """
            .replace("START", "" + start)
            .replace("LIMIT", "" + limit)
            .replace("TEST", test)
            .replace("BOUND", bound)
            .replace("STEP", "" + step);
    Collectives collectives = predict(program);
    Trips expected = trips < 0 ? new Trips(1, false) : new Trips(trips, true);
    assertEquals(List.of("all-gather:x:256"), sorted(collectives));
    assertEquals(expected, collectives.list().get(0).trips());
    assertEquals(256 * expected.count(), collectives.totalBytes());
    assertEquals(expected.isKnown(), collectives.areTripsKnown());
  }
}
