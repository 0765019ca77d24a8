package dev.settle.sharding.propagation;

import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The outcome of a propagation: a sharding for each value of a program. */
public final class Shardings {
  private static final String DEAD = "dead";

  private final Program program;
  private final ShardingCells cells;
  private final boolean[] dead;
  private final boolean namesMeshes;

  /** The text of each different sharding, once it is needed. */
  private final @Nullable String[] texts;

  Shardings(Program program, ShardingCells cells, boolean[] dead) {
    this.program = program;
    this.cells = cells;
    this.dead = dead;
    this.texts = new String[cells.shardingCount()];
    int meshes = 0;
    for (Mesh mesh : program.meshes()) {
      meshes += mesh.axes().isEmpty() ? 0 : 1;
    }
    this.namesMeshes = meshes > 1;
  }

  /** Returns the program. */
  public Program program() {
    return program;
  }

  /**
   * Returns a value's final sharding. One that nothing reached is open, on the empty mesh, and a
   * token's has rank 0.
   */
  public Sharding of(int value) {
    return cells.get(value);
  }

  /**
   * Returns the sharding that an edge's sources must be converted to. It is that of the edge's
   * result, but as seen from the other side of a manual computation's border.
   */
  public Sharding targetOf(OpInstance edge) {
    return edge.towardOperands(of(edge.result(0)));
  }

  /** Returns whether an instance was deleted, since nothing uses it. */
  public boolean isDead(OpInstance op) {
    return dead[op.id()];
  }

  /** Returns a row's sharding as text, such as {@code [x,-]}, {@code [-]|[x]} or {@code dead}. */
  public String text(Row row) {
    if (row.values().size() == 1) {
      int value = row.values().get(0);
      return isLive(value) ? text(value) : DEAD;
    }
    SortedSet<String> different = new TreeSet<>();
    for (int i = 0; i < row.values().size(); i++) {
      int value = row.values().get(i);
      if (isLive(value)) {
        different.add(text(value));
      }
    }
    return different.isEmpty() ? DEAD : String.join("|", different);
  }

  private boolean isLive(int value) {
    OpInstance definer = program.definer(value).orElse(null);
    return definer == null || !isDead(definer);
  }

  private String text(int value) {
    if (!(program.type(value) instanceof Type.Tensor)) {
      return "none";
    }
    int number = cells.numberAt(value);
    String text = texts[number];
    if (text == null) {
      text = cells.sharding(number).toString(namesMeshes);
      texts[number] = text;
    }
    return text;
  }
}
