func.func @louder(%sample: i16) -> i16 {
  %loud = signal.scale %sample by 4 clipped : i16
  %unused = signal.scale %sample by 2 : i16
  return %loud : i16
}
