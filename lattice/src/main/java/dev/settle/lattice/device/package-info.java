/** Device names, sets of devices and the lattice over them. */
@NullMarked
package dev.settle.lattice.device;

import org.jspecify.annotations.NullMarked;
