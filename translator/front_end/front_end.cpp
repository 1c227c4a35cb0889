#include "translator/front_end/front_end.h"
