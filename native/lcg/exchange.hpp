// Short clauses and root bounds, passed between engines that have loaded the same model and seek
// only solutions better than the best one known. They may run in different threads.
#pragma once

#include <mutex>

#include "lcg/engine.hpp"

namespace ariane::lcg {

class Exchange {
 public:
  // One engine's end. The variables that it has at first are those that all the others have too.
  class Port {
   public:
    Port(Exchange& exchange, Engine& engine);

    void offer_learnt(uint32_t glue);
    void offer_root();
    // Adds the clauses that other engines have sent, at the root. Returns whether there were any.
    bool receive();

   private:
    bool is_shared(Atom a) const;
    void send(Premises atoms, uint32_t glue);

    Exchange& exchange_;
    Engine& e_;
    const cdcl::Var variables_;
    std::vector<Int> root_;  // as last sent
    size_t units_ = 0;
    uint64_t read_ = 0;
    Atoms buffer_;
  };

 private:
  struct Message {
    const Port* sender;
    uint32_t glue, first, last;
  };

  std::mutex mutex_;
  std::vector<Message> messages_;
  Atoms atoms_;
  uint64_t dropped_ = 0;
};

}  // namespace ariane::lcg
