"""Which of many people's sequences guarantee capture?"""
