#include "kernels/sudoku/solver.hpp"

#include "common/cpu.hpp"

namespace ariane::sudoku {

std::unique_ptr<Solver> make_solver(Shape shape) {
  if (shape.box_height != 3 || shape.box_width != 3) return make_cover_solver(shape);
#if ARIANE_X86
  if (has_avx2()) return make_avx2_solver();
#endif
  return make_portable_solver();
}

}  // namespace ariane::sudoku
