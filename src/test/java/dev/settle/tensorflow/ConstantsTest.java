package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantsTest {
  private static final String TWO = "tensor_shape { dim { size: 2 } }";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DT_BOOL bool_val: true | dense<true> : tensor<i1>
          DT_INT32 | dense<0> : tensor<i32>
          DT_FLOAT float_val: 1.5 | dense<1.500000e+00> : tensor<f32>
          DT_FLOAT TWO float_val: [0, -0.0] | dense<[0.000000e+00, -0.000000e+00]> : tensor<2xf32>
          DT_INT32 tensor_content: '\\377\\377\\377\\377' | dense<-1> : tensor<i32>
          DT_INT64 tensor_shape { dim { size: 3 } } int64_val: [1, 2] | dense<[1, 2, 2]> : tensor<3xi64>
          DT_FLOAT tensor_shape { dim { size: 9000000000 } } | dense<0.000000e+00> : tensor<9000000000xf32>
          DT_INT32 tensor_shape { dim { size: 0 } } | dense<> : tensor<0xi32>
          DT_HALF TWO half_val: [15360, 31744] | dense<[1.000000e+00, 0x7C00]> : tensor<2xf16>
          DT_BFLOAT16 tensor_content: '\\200\\077' | dense<1.000000e+00> : tensor<bf16>
          DT_FLOAT8_E5M2 float8_val: '\\274' | dense<0xBC> : tensor<f8E5M2>
          DT_INT8 TWO tensor_content: '\\377\\001' | dense<[-1, 1]> : tensor<2xi8>
          DT_UINT8 TWO tensor_content: '\\377\\001' | dense<[255, 1]> : tensor<2xui8>
          DT_INT4 TWO tensor_content: '\\017\\007' | dense<[-1, 7]> : tensor<2xi4>
          DT_UINT64 uint64_val: 18446744073709551615 | dense<18446744073709551615> : tensor<ui64>
          DT_COMPLEX64 scomplex_val: [1, 2] | dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>
          DT_STRING | dense<""> : tensor<!tf_type.string>
          DT_STRING TWO string_val: ['a"', '\\377'] | dense<["a\\22", "\\FF"]> : tensor<2x!tf_type.string>
          DT_STRING TWO tensor_content: '\\001\\002abc' | dense<["a", "bc"]> : tensor<2x!tf_type.string>
          """)
  void keepsEachTypeAndEncoding(String tensor, String expected) {
    assertEquals(expected, printed(tensor.replace("TWO", TWO)));
  }

  @Test
  void printsALargeTensorInHex() {
    assertEquals(
        "dense<\"0x0100" + "FEFF".repeat(100) + "\"> : tensor<101xi16>",
        printed("DT_INT16 tensor_shape { dim { size: 101 } } int_val: [1, -2]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DT_QINT8 int_val: 3 | tensor<!tf_type.qint8>
          DT_VARIANT variant_val { type_name: "list" } | tensor<!tf_type.variant>
          DT_INT32 tensor_content: "short" | tensor<i32>
          DT_INT32 tensor_shape { dim { size: 9000000000 } } int_val: 1 int_val: 2 | tensor<9000000000xi32>
          """)
  void keepsTheProtoOfWhatHasNoLiteral(String tensor, String type) {
    byte[] mangled = ("tftensor$dtype: " + tensor).getBytes(UTF_8);
    String digits = HexFormat.of().withUpperCase().formatHex(mangled);

    assertEquals("#tf_type<tensor_proto : \"0x" + digits + "\"> : " + type, printed(tensor));
  }

  /** Returns the constant's text, having checked that the printed model reads back with it. */
  private static String printed(String tensor) {
    Model model =
        Models.of(node("c", "Const", "dtype=DT_INT32", "value=tensor { dtype: " + tensor + " }"));
    String value =
        model.main().nodes().get(0).op().attributes().get("value").orElseThrow().toString();
    String again = MlirPrinter.print(MlirReader.read(MlirPrinter.print(model.graph())));
    assertTrue(again.contains(value), again);
    return value;
  }
}
