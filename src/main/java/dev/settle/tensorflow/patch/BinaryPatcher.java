package dev.settle.tensorflow.patch;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.settle.graph.Text;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;

/** Applies a patch to a binary message. Every field that it does not touch keeps its bytes. */
public final class BinaryPatcher {
  private BinaryPatcher() {}

  /** Returns the patched message as a rope, which shares what is unchanged with the original. */
  public static ByteString apply(Patch patch, Wire message) throws IOException {
    List<ByteString> pieces = new ArrayList<>();
    int copied = message.start;
    for (Wire.Cursor field = message.fields(); field.next(); ) {
      int number = field.number();
      Optional<Patch> inner = patch.next(candidate -> candidate.number == number);
      if (inner.isPresent() || isReplaced(patch, field)) {
        pieces.add(new Wire(message.bytes, copied, field.fieldStart).asByteString());
        copied = field.fieldEnd;
      }
      if (inner.isPresent()) {
        pieces.add(field(number, apply(inner.get(), field.content())));
      }
    }
    pieces.add(new Wire(message.bytes, copied, message.end).asByteString());
    Optional<Patch.Device> device = patch.device().filter(one -> !one.name().isEmpty());
    if (device.isPresent()) {
      pieces.add(field(device.get().field().number, ByteString.copyFromUtf8(device.get().name())));
    }
    List<Text> colocation = patch.colocation().orElse(List.of());
    if (!colocation.isEmpty()) {
      pieces.add(field(Fields.NODE_ATTRIBUTES, colocationEntry(colocation)));
    }
    return ByteString.copyFrom(pieces);
  }

  private static boolean isReplaced(Patch patch, Wire.Cursor field) {
    if (patch.device().isPresent() && patch.device().get().field().number == field.number()) {
      return true;
    }
    return patch.colocation().isPresent()
        && field.number() == Fields.NODE_ATTRIBUTES
        && field.content().get(Wire.KEY).text().equals(Fields.COLOCATION);
  }

  private static ByteString colocationEntry(List<Text> entries) throws IOException {
    AttrValue.ListValue.Builder list = AttrValue.ListValue.newBuilder();
    entries.forEach(entry -> list.addS(ByteString.copyFrom(entry.bytes())));
    ByteString value = AttrValue.newBuilder().setList(list).build().toByteString();
    return field(Wire.KEY, ByteString.copyFromUtf8(Fields.COLOCATION))
        .concat(field(Wire.VALUE, value));
  }

  private static ByteString field(int number, ByteString content) throws IOException {
    int size = content.size();
    byte[] head =
        new byte
            [CodedOutputStream.computeTagSize(number)
                + CodedOutputStream.computeUInt32SizeNoTag(size)];
    CodedOutputStream out = CodedOutputStream.newInstance(head);
    out.writeTag(number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
    out.writeUInt32NoTag(size);
    return ByteString.copyFrom(head).concat(content);
  }
}
