package dev.settle.report.drawing;

/** What a group holds: a box or another group. */
sealed interface Member permits BoxGroup, Member.Leaf {
  /** Returns the text on the member, which leaves out what the groups around it say. */
  String label();

  /** Returns the number of boxes in it, at any depth. */
  int size();

  /** Returns the same member under another label. */
  Member labelled(String newLabel);

  /** One box of the drawing. */
  record Leaf(int box, String label) implements Member {
    @Override
    public int size() {
      return 1;
    }

    @Override
    public Leaf labelled(String newLabel) {
      return new Leaf(box, newLabel);
    }
  }
}
