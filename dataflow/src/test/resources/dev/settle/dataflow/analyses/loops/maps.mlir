func.func @main(%n: index) {
  %seven = arith.constant 7 : index
  %floor = affine.apply affine_map<(d) -> (-d floordiv 2)>(%seven)
  // constants %floor is -4 : index
  %ceil = affine.apply affine_map<(d) -> (-d ceildiv 2)>(%seven)
  // constants %ceil is -3 : index
  %mod = affine.apply affine_map<(d) -> (-d mod 4)>(%seven)
  // constants %mod is 1 : index
  %byZero = affine.apply affine_map<()[s] -> (1 floordiv (s - 7))>()[%seven]
  // constants %byZero is unknown
  %cancelled = affine.apply affine_map<(a, b) -> (a + 4 - b)>(%n, %n)
  // constants %cancelled is 4 : index
  %aligned = affine.apply affine_map<(d) -> ((d * 8 + 5) mod 4)>(%n)
  // constants %aligned is 1 : index
  %lane = affine.apply affine_map<(d) -> (d mod 32)>(%n)
  // ranges %lane is [0, 31]
  %greatest = affine.max affine_map<(d)[s] -> (d, s, 3)>(%lane)[%seven]
  // ranges %greatest is [7, 31]
  affine.for %tile = 0 to 100 step 32 {
    // ranges %tile is [0, 96]
    %size = affine.min affine_map<(d) -> (32, 100 - d)>(%tile)
    // ranges %size is [4, 32]
    affine.for %i = affine_map<(d) -> (d)>(%tile) to min affine_map<(d) -> (d + 32, 100)>(%tile) {
      // ranges %i is [0, 99]
    }
  }
  affine.for %open = 0 to %n step 4 {
    // ranges %open is [0, 9223372036854775806]
  }
  %flat = affine.linearize_index [%seven, %lane, %mod] by (32, 2) : index
  // ranges %flat is [449, 511]
  %parts:3 = affine.delinearize_index %flat into (2, 32, 2) : index, index, index
  // ranges %parts#0 is [7, 7]
  // ranges %parts#1 is [0, 31]
  // ranges %parts#2 is [0, 1]
  %digits:2 = affine.delinearize_index %floor into (%seven) : index, index
  // constants %digits#0 is -1 : index
  // constants %digits#1 is 3 : index
  return
}
