from core.console import Link

NAVIGATION = [Link("Memory", "admin:memory_memory_changelist", "psychology", "memory.view_memory", "Payables records")]
