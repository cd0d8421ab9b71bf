// The solver speaks of literals and clauses as its core does.
#pragma once

#include "cdcl/clause.hpp"
#include "cdcl/lists.hpp"

namespace ariane::sat {
using namespace cdcl;
}
