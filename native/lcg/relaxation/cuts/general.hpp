// The separators that know rows only, and no kind of constraint.
#pragma once

#include "lcg/relaxation/separator.hpp"

namespace ariane::lcg::relaxation {

std::unique_ptr<Separator> make_covers();
std::unique_ptr<Separator> make_row_rounding();
std::unique_ptr<Separator> make_gomory();
std::unique_ptr<Separator> make_zero_half();
std::unique_ptr<Separator> make_implications();

}  // namespace ariane::lcg::relaxation
