#pragma once

#include <string>

#include "output/document.hpp"
#include "piles/nim/heap_game.hpp"

// The files that `pile grundy` writes.
namespace bullpen::commands {

// A line "heap value" for each of the first `heaps` heaps, as the OEIS takes them.
void write_b_file(const std::string& path, const piles::nim::NimValues& known, piles::nim::Heap heaps,
                  const RunControl& control);

std::string nim_report(const output::Record& rules, const output::Table& summary,
                       const piles::nim::NimValues& known);

}  // namespace bullpen::commands
