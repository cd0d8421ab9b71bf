// The solver's settings. Intervals count conflicts; efforts are shares of the search's own work.
#pragma once

namespace ariane::sat {

// Modes and restarts.
constexpr double kFirstModeLength = 1000;
constexpr double kStableShare = 2;
constexpr double kFocusedDecay = 0.95;
constexpr double kStableDecay = 0.985;
constexpr double kRestartGap = 10;
constexpr double kLubyUnit = 1024;

// Work beside the search.
constexpr double kRephaseInterval = 1000;
constexpr double kWalkEffort = 0.06;
constexpr double kVivifyInterval = 2000;
constexpr double kVivifyEffort = 0.1;
constexpr double kEliminateInterval = 1000;
constexpr double kEliminateEffort = 0.5;
constexpr double kFirstGauss = 100;
constexpr double kGaussEffort = 0.1;

}  // namespace ariane::sat
