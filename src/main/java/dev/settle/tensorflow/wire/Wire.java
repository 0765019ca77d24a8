package dev.settle.tensorflow.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message or string in protobuf's binary format, as a range of the file's bytes.
 *
 * <p>Walking a file in place copies nothing, lets equal attributes be parsed once, and spares the
 * start-up cost of the descriptors that the generated classes need for their map fields.
 */
public final class Wire {
  /** The field numbers of a map's entry. */
  public static final int KEY = 1;

  public static final int VALUE = 2;

  /** Says that the bytes at {@link #offset} are not a message. */
  public static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1L;
    public final int offset;

    Malformed(int offset, @Nullable IOException cause) {
      super(cause);
      this.offset = offset;
    }
  }

  public final byte[] bytes;
  public final int start;
  public final int end;

  public Wire(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  public Wire(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  public Cursor fields() {
    return new Cursor();
  }

  /** Returns each message or string in the field of that number. */
  public List<Wire> all(int number) {
    List<Wire> all = new ArrayList<>();
    for (Cursor field = fields(); field.next(); ) {
      if (field.number() == number) {
        all.add(field.content());
      }
    }
    return all;
  }

  /** Returns all that is found by following the field numbers, outermost first. */
  public List<Wire> along(int... path) {
    List<Wire> level = List.of(this);
    for (int number : path) {
      List<Wire> deeper = new ArrayList<>();
      for (Wire message : level) {
        deeper.addAll(message.all(number));
      }
      level = deeper;
    }
    return level;
  }

  public Optional<Wire> first(int number) {
    for (Cursor field = fields(); field.next(); ) {
      if (field.number() == number) {
        return Optional.of(field.content());
      }
    }
    return Optional.empty();
  }

  /** Returns a singular field. As in protobuf, the last one wins and a missing one is empty. */
  public Wire get(int number) {
    int from = end;
    int to = end;
    for (Cursor field = fields(); field.next(); ) {
      if (field.number() == number) {
        from = field.contentStart;
        to = field.fieldEnd;
      }
    }
    return new Wire(bytes, from, to);
  }

  /** Returns how many messages or strings the field of that number has. */
  public int count(int number) {
    int count = 0;
    for (Cursor field = fields(); field.next(); ) {
      count += field.number() == number ? 1 : 0;
    }
    return count;
  }

  /** Returns a singular integer field, or 0 if it is missing. */
  public long integer(int number) {
    long value = 0;
    for (Cursor field = fields(); field.next(); ) {
      if (field.tag == number << 3) {
        value = field.varint;
      }
    }
    return value;
  }

  public String text() {
    return new String(bytes, start, end - start, UTF_8);
  }

  public ByteString asByteString() {
    return UnsafeByteOperations.unsafeWrap(bytes, start, end - start);
  }

  /** Parses this message. Its large fields, such as weights, keep pointing into the file. */
  public <M> M parse(Parser<M> parser) {
    CodedInputStream in = asByteString().newCodedInput();
    in.enableAliasing(true);
    try {
      return parser.parseFrom(in);
    } catch (InvalidProtocolBufferException failure) {
      throw new Malformed(start, failure);
    }
  }

  /** Steps through the fields of a message. One cursor can serve for a million messages in turn. */
  public final class Cursor {
    private int limit = end;
    private int tag;
    private long varint;

    /** Where the current field's tag starts. */
    public int fieldStart;

    /** Where its content starts. */
    public int contentStart;

    /** Where it ends. */
    public int fieldEnd = start;

    /** Starts over on the message that is the current field of {@code outer}. */
    public void enter(Cursor outer) {
      fieldEnd = outer.contentStart;
      limit = outer.fieldEnd;
    }

    /** Moves to the next field, and returns whether there is one. */
    public boolean next() {
      fieldStart = fieldEnd;
      if (fieldStart == limit) {
        return false;
      }
      tag = (int) readVarint();
      long length =
          switch (WireFormat.getTagWireType(tag)) {
            case WireFormat.WIRETYPE_LENGTH_DELIMITED -> readVarint();
            case WireFormat.WIRETYPE_FIXED32 -> Integer.BYTES;
            case WireFormat.WIRETYPE_FIXED64 -> Long.BYTES;
            case WireFormat.WIRETYPE_VARINT -> {
              varint = readVarint();
              yield 0;
            }
            default -> -1;
          };
      if (length < 0 || length > limit - fieldEnd || WireFormat.getTagFieldNumber(tag) == 0) {
        throw new Malformed(fieldStart, null);
      }
      contentStart = fieldEnd;
      fieldEnd += (int) length;
      return true;
    }

    private long readVarint() {
      long value = 0;
      for (int shift = 0; shift < Long.SIZE && fieldEnd < limit; shift += 7) {
        byte next = bytes[fieldEnd++];
        value |= (next & 0x7FL) << shift;
        if (next >= 0) {
          return value;
        }
      }
      throw new Malformed(fieldStart, null);
    }

    /** Returns the number of a field that holds a message or string, and 0 for any other. */
    public int number() {
      boolean delimited = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      return delimited ? WireFormat.getTagFieldNumber(tag) : 0;
    }

    public Wire content() {
      return new Wire(bytes, contentStart, fieldEnd);
    }
  }
}
