// Every model once, as seen on chosen variables. The decisions on those variables form a path that
// is walked depth first and handed to the solver as assumptions, so no clause blocks old models
// and the millionth costs what the first did.
#pragma once

#include "sat/solver.hpp"

namespace ariane::sat {

class Enumerator {
 public:
  // The chosen variables are frozen in the solver, which must not be used between two calls of
  // `next`.
  Enumerator(Solver& solver, std::vector<Lit> chosen);

  // kUnsatisfiable once no model is left. Stopped, it cannot go on.
  Verdict next();
  // The true literal of each chosen variable.
  const std::vector<Lit>& model() const { return chosen_; }

 private:
  bool extend_path();
  bool flip_last_decision();

  Solver& solver_;
  std::vector<Lit> chosen_, path_;
  std::vector<bool> is_chosen_, flipped_;
  bool started_ = false;
};

}  // namespace ariane::sat
