const int size = SIZE;
