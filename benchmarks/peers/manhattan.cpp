// The baseline for the 15-puzzle: IDA* with the Manhattan distance, updated from a table.
// Reads boards whose goal is 0 1 2 ... 15, and prints the length of a shortest solution of each.
#include <cstdio>
#include <cstdlib>

namespace {

int board[16];
int neighbours[16][5];          // each list ends with -1
signed char change[16][16][4];  // of the distance, by blank, tile and neighbour

int distance(int tile, int cell) {
  return std::abs(tile / 4 - cell / 4) + std::abs(tile % 4 - cell % 4);
}

// `slack` is the bound less g + h. A move either keeps it or takes 2 from it.
bool search(int blank, int previous, int h, int slack) {
  if (h == 0) return true;
  for (int i = 0, cell; (cell = neighbours[blank][i]) >= 0; ++i) {
    if (cell == previous) continue;
    const int tile = board[cell], step = change[blank][tile][i];
    if (step + 1 > slack) continue;
    board[blank] = tile;
    if (search(cell, blank, h + step, slack - step - 1)) return true;
    board[cell] = tile;
  }
  return false;
}

}  // namespace

int main() {
  for (int blank = 0; blank < 16; ++blank) {
    int count = 0;
    for (int cell = 0; cell < 16; ++cell) {
      if (distance(blank, cell) != 1) continue;
      for (int tile = 1; tile < 16; ++tile) {
        change[blank][tile][count] = distance(tile, blank) - distance(tile, cell);
      }
      neighbours[blank][count++] = cell;
    }
    neighbours[blank][count] = -1;
  }
  for (;;) {
    int blank = 0, h = 0, slack = 0;
    for (int cell = 0; cell < 16; ++cell) {
      if (std::scanf("%d", &board[cell]) != 1) return 0;
      if (board[cell] == 0) blank = cell;
      if (board[cell] != 0) h += distance(board[cell], cell);
    }
    while (!search(blank, -1, h, slack)) slack += 2;
    std::printf("%d\n", h + slack);
  }
}
