// The ways to select a variable, and to choose its value.
#pragma once

#include <cstdint>

namespace ariane::fd {

enum class Select : uint8_t {
  kAuto,  // kDomWdeg, but the variable of the last failed decision first
  kInputOrder,
  kFirstFail,
  kAntiFirstFail,
  kSmallest,
  kLargest,
  kOccurrence,
  kMostConstrained,
  kMaxRegret,
  kDomWdeg,
  kRandom,
};

enum class Value : uint8_t {
  kAuto,  // the hint or the best solution's value, otherwise the least; wide domains are halved
  kMin,
  kMax,
  kMiddle,
  kMedian,
  kRandom,
  kSplit,
  kReverseSplit,
  kRandomSplit,
  kFirstInterval,  // kSplit for a domain without holes
  kAboveMin,
  kBelowMax,
};

}  // namespace ariane::fd
