// The input is a sweep's output. Whatever is accepted must also give a table and a page.
#include "runtime/errors.hpp"
#include "sweep/report/report.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen;
  sweep::JournalFile file("", sweep::JournalFile::Access::write);
  file.append({reinterpret_cast<const char*>(data), size});
  file.flush();
  try {
    const sweep::Journal journal = sweep::read_journal(file);
    if (!journal.plan) return 0;
    std::vector<sweep::RowPlace> rows;
    for (const sweep::StoredRow& row : journal.rows) rows.push_back(row.place);
    sweep::report_page(*journal.plan, journal.totals.value_or(sweep::Totals{}), rows, {}, {});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
