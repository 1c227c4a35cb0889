#include "runtime/engine/trace.h"

#include "runtime/engine/system_calls.h"

namespace stage::engine {
namespace {

struct TraceWriter {
  int file = -1;
  Size flushed = 0;
  Array<Word> buffer;
  HashTable interned;
};
STAGE_UNTRACKED Untracked<TraceWriter> writer;

}  // namespace

void trace::open(int file) { writer.file = file; }

void trace::flush() {
  if (!write_all(writer.file, writer.buffer.begin(), writer.buffer.bytes()))
    fail("there is no memory left for the first stage's trace");
  writer.flushed += writer.buffer.size();
  writer.buffer.truncate(0);
  if (writer.flushed > Size{1} << 30) fail("the first stage's trace is larger than its limit of 4 GiB");
}

Word trace::position() { return writer.flushed + writer.buffer.size(); }

void trace::write_operation(Word site, const Word* words, Size count) {
  Word* const record = writer.buffer.extend(count + 2);
  record[0] = count;
  record[1] = site;
  std::memcpy(record + 2, words, count * sizeof(Word));
  if (writer.buffer.size() > Size{1} << 15) flush();
}

void trace::write(protocol::Tag tag, Word argument) {
  writer.buffer.push(static_cast<Word>(tag));
  writer.buffer.push(argument);
}

Word intern(const void* bytes, Size count) noexcept {
  Hash hash;
  hash.feed(bytes, count);
  const auto [number, is_new] = writer.interned.insert(hash, writer.interned.size());
  if (is_new) {
    trace::write(protocol::Tag::Interned, count);
    if (count != 0) std::memcpy(writer.buffer.extend(round_up(count, sizeof(Word)) / sizeof(Word)), bytes, count);
  }
  return number;
}

}  // namespace stage::engine
