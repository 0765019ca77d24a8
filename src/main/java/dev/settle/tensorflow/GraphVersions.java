package dev.settle.tensorflow;

import dev.settle.tensorflow.wire.Wire;
import java.util.List;
import org.tensorflow.proto.VersionDef;

/**
 * The {@code versions} of a GraphDef. A number that the file leaves out is 0.
 *
 * @param producer the GraphDef version of the TensorFlow that wrote the graph
 * @param minConsumer the oldest version that may read it
 * @param badConsumers the versions that must not read it
 */
public record GraphVersions(int producer, int minConsumer, List<Integer> badConsumers) {
  static GraphVersions read(Wire message) {
    VersionDef versions = message.parse(VersionDef.parser());
    return new GraphVersions(
        versions.getProducer(),
        versions.getMinConsumer(),
        List.copyOf(versions.getBadConsumersList()));
  }
}
