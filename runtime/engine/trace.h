// Writes the trace that protocol.h describes.
#pragma once

#include "runtime/engine/protocol.h"
#include "runtime/engine/support.h"

namespace stage::engine::trace {

void open(int file);
void flush();

/// Of the next record.
Word position();

void write_operation(Word site, const Word* words, Size count);
void write(protocol::Tag tag, Word argument = 0);

}  // namespace stage::engine::trace
