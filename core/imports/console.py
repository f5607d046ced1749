from core.console.sections import Link

NAVIGATION = [Link("Import files", "admin:import", "upload_file", "core.add_importrun", "")]
