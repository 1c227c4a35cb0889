// What a two-stage program is written in. Every translation compiles this header, so it stays light: the adapters for
// libraries are in first_stage/containers.h, complex.h and eigen.h.
#pragma once

#include <stagecraft/first_stage/calls.h>
#include <stagecraft/first_stage/code.h>
#include <stagecraft/first_stage/control.h>
#include <stagecraft/first_stage/convert.h>
#include <stagecraft/first_stage/limits.h>
#include <stagecraft/first_stage/math.h>
#include <stagecraft/first_stage/operators.h>
#include <stagecraft/first_stage/places.h>
