#pragma once

#include <string>
#include <vector>

#include "output/html.hpp"
#include "piles/nim/heap_game.hpp"

namespace bullpen::reports {

// What `pile grundy` was asked. Sweeps make millions, so it holds nothing that takes long to copy.
struct NimTask {
  piles::nim::Heap last_heap = 0;
  std::vector<piles::nim::Heap> sum;
};

// A number, or the letter of a class.
output::Cell value_cell(const piles::nim::NimValues& known, piles::nim::Heap heap);

// `summary` has one row.
std::string nim_page(const output::Record& rules, const std::string& rules_html, const NimTask& task,
                     const output::Table& summary, const piles::nim::NimValues& known,
                     const output::PageOrigin& origin);

}  // namespace bullpen::reports
