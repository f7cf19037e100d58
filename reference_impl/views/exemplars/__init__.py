"""Pictures of affinity propagation, for lesson 21."""
