class_name Layout

const STEP: float = 1.3
