"""Defined values. They live among the kernels so that changing one recompiles them all."""

G0 = 9.80665  # m/s², standard gravity: part of the definition of specific impulse
SEA_LEVEL_PRESSURE = 101_325.0  # Pa
AIR_GAMMA = 1.4  # ratio of specific heats
AIR_GAS_CONSTANT = 8314.32 / 28.9644  # J/(kg·K), as the 1976 standard has it
WATER_DENSITY = 1000.0  # kg/m³
