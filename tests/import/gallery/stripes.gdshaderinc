float stripes(float x) {
	return 0.5 + 0.5 * sin(12.0 * x);
}
