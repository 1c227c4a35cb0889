int hz_replaceable(const char *digits) { return -digits[0]; }
